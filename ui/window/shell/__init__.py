"""What every screen stands on: devices, keys, announcements and the stack of screens."""
