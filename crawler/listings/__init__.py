"""The lists in which publishers announce their articles. Several spiders read each."""
