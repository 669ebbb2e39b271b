#pragma once

// Stands in for <iostream.h>, <fstream.h> and <iomanip.h>, whose names were in no namespace.

#include <fstream>
#include <iomanip>
#include <iostream>

using std::cerr;
using std::cin;
using std::cout;
using std::endl;
using std::flush;
using std::fstream;
using std::ifstream;
using std::ios;
using std::istream;
using std::ofstream;
using std::ostream;
using std::setiosflags;
using std::setprecision;
using std::setw;
