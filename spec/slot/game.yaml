# Line slots share no constant: each spec has its own reels, lines and paytable.
{}
