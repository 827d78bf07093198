"""From a file, in any format, to rows of named cells. Nothing here knows a game."""
