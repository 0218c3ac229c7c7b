"""`instantwar edit`: a console that changes a Tank Battles scenario, and plays it on trial."""
