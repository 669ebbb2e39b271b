add_test(NAME Manual.LinksAndListings COMMAND /usr/bin/python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/manual_test.py")
