weekly weather: 6
mission: [1, 1]
