constexpr int offset = 1;
