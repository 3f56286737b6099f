battle Osma: 5
