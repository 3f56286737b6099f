garrison Lerma Militia: 6
