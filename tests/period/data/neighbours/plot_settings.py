import matplotlib

matplotlib.rcParams.update({"pgf.preamble": ["\\usepackage{a}", "\\usepackage{b}"], "text.latex.unicode": True})
matplotlib.rcParams["font.size"] = 9
print("usepackage{b}" in str(matplotlib.rcParams["pgf.preamble"]), matplotlib.rcParams["font.size"])
