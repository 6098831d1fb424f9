"""Where a typed line becomes an intent."""
