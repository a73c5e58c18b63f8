"""Put on PYTHONPATH to reach the script's child processes."""
