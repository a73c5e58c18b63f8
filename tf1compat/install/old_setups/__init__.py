"""The folder that is on the path of a Python that builds a package."""
