battle Osma: 2
