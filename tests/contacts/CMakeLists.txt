mirobridge_test(contacts
    SOURCES commands_test.cpp contact_model_test.cpp episodes_test.cpp firasim_preset_test.cpp
        physics_file_test.cpp refit_test.cpp
    LINK mirobridge::test_lab mirobridge::comparison)
