from lexsphere.cli import main

main()
