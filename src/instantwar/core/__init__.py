"""What every game is made of: rules, dice, boards and text. Nothing here does I/O."""
