"""Rule data, fonts and the sample company, installed as `tor_desktop.resources`."""
