train El Cura: 6
ambush El Empecinado: 5
brigade El Empecinado: 1
battle Logroño: 5
