weather: 5
weekly weather: 3
