mission: [4, 5]
presence: 3
