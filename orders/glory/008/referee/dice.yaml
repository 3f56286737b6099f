weekly weather: 4
mission: [6, 6]
presence: 7
