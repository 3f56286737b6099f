rebellion Ndoboro: 1
situation Ndoboro: 19
battle Ndoboro: 6
