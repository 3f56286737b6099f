weekly weather: 2
mission: [5, 6]
