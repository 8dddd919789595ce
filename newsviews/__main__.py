from newsviews.cli import main

main()
