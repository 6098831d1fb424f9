"""The adventure editor's page, and the files that pass between the GM's browser and the table."""
