"""Put on PYTHONPATH to reach child processes where no .pth file is installed."""
