print "hallo"
