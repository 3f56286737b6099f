garrison Valladolid Militia: 6
ambush Lerma Militia: 6
