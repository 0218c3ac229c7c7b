"""Several battles fought with one army, as one game (M16-M21).

The rules, the presenter and the bots here manage the pause between battles, and hand each battle
to those of Tank Battles.
"""
