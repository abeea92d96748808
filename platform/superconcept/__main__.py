from superconcept.cli import main

main()
