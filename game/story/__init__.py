"""Playing an adventure, and telling any campaign's story: stakes, handouts, lines, the journal, the recap."""
