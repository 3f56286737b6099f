garrison Valladolid Militia: 6
ambush El Cura: 3
ambush Lerma Militia: 4
