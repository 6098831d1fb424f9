"""The buttons and menu pages, which reach every command without typing it."""
