"""What a seat's hand did over time, and the call that it earns."""
