"""The values that every layer shares: gestures, names, refusals, events and views."""
