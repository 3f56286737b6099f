garrison El Cura: 4
