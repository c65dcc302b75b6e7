"""An unofficial, offline desktop manager for The One Ring roleplaying game."""

APP_NAME = "tor-desktop"
VERSION = "0.2.0"
