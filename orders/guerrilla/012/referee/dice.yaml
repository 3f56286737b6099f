garrison El Cura: 6
