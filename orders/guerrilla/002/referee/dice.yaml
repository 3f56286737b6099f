messenger El Cura: 5
battle Aranda: 4
battle Valladolid: 5
