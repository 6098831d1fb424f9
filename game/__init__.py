"""The rules, the round and the campaign file: values in, events out."""
