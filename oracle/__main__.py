from oracle._cli.main import main

main()
