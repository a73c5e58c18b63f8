WHOSE = 'the package'
