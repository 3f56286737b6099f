messenger El Empecinado: 2
battle Segovia: 5
