"""Pure game logic that the editions share: no Qt, database, files or clock. Dice are passed in."""
