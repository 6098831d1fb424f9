"""Rock Paper Scissors, the role-playing game, by Greywulf."""
