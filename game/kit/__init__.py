"""What a ruleset is built from: commands, menus, house rules and typed files."""
