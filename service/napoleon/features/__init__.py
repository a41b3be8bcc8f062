"""The product, a folder for each feature. `hosting/wiring.py` installs them."""
