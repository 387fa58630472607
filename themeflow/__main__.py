from themeflow.cli.main import main

main()
