from instantwar.cli import main

main()
