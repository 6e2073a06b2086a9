// With no macro defined this file compiles. With a case's macro, only that misuse is compiled, and the first
// error must have the text in its comment. OR separates the wordings of different compilers.

#if TOO_FEW_ARGUMENTS  // isokern: launch takes the grid's size, then one argument for each parameter
void f() { kernel_of<Value<float>, View<float>>().launch(2, floats); }
#elif TOO_MANY_ARGUMENTS  // isokern: launch takes the grid's size, then one argument for each parameter
void f() { kernel_of<View<float>>().launch(2, floats, floats); }
#elif WRONG_ELEMENT_TYPE  // isokern: this ik::Array's element type is not that of the kernel's ik::View
void f() { kernel_of<View<double>>().launch(2, floats); }
#elif WRONG_RANK          // isokern: this ik::Array's rank is not that of the kernel's ik::View
void f() { kernel_of<View<float>>().launch(2, image); }
#elif CONST_ARRAY         // isokern: a const ik::Array was passed where the kernel takes a writable ik::View
void f() { kernel_of<View<float>>().launch(2, constant_floats); }
#elif SLICE_OF_CONST_ARRAY  // isokern: a const ik::Array was passed where the kernel takes a writable
void f() { kernel_of<View<float>>().launch(2, constant_floats.slice(0, 2)); }
#elif VECTOR_FOR_VIEW       // isokern: the kernel takes an ik::View here, so pass an ik::Array
void f(std::vector<float>& mine) { kernel_of<View<float>>().launch(2, mine); }
#elif ARRAY_FOR_VALUE       // isokern: an ik::Array was passed where the kernel takes an ik::Value
void f() { kernel_of<Value<float>>().launch(2, floats); }
#elif FLOAT_FOR_INTEGER     // isokern: a floating-point argument was passed where the kernel takes an integer
void f() { kernel_of<Value<int>>().launch(2, 1.5); }
#elif NUMBER_FOR_STRUCT     // isokern: this argument's type is not that of the kernel's ik::Value
void f() { kernel_of<Value<Point>>().launch(2, 1.5F); }

#elif AUTO_PARAMETER   // isokern: a kernel's parameters must have their types written out
ik::Kernel kernel = [](auto y) { y[0] = 1; };
#elif PLAIN_PARAMETER  // isokern: each parameter of a kernel must be an ik::Value<T> or an ik::View<T>
ik::Kernel kernel = [](float a, View<float> y) { y[0] = a; };
#elif KERNEL_RETURNS   // isokern: a kernel cannot return a value
ik::Kernel kernel = [](Value<float> a) { return a; };

#elif PLAIN_IF           // isokern: a traced value cannot steer a plain if, while, for or ?:. Use ik::when
void f(Value<float> a) {
  if (a > 0) a = 1;
}
#elif PLAIN_WHILE        // isokern: a traced value cannot steer a plain if
void f(Value<int> a) {
  while (a != 0) --a;
}
#elif PLAIN_CONDITIONAL  // isokern: a traced value cannot steer a plain if
int f(Value<bool> a) { return a ? 1 : 2; }
#elif BRANCH_RETURNS     // isokern: the body of a branch or loop cannot return a value
void f(Value<float> a) {
  ik::when(a > 0, [&] { return a; });
}

#elif STORE_THROUGH_CONST_VIEW   // isokern: this element is read-only
void f(View<const float> x) { x[0] = 1; }
#elif ADD_THROUGH_CONST_VIEW     // isokern: this element is read-only
void f(View<const float> x) { x[0] += 1; }
#elif MEMBER_THROUGH_CONST_VIEW  // isokern: this element is read-only
void f(View<const Point> points) { points[0].x = 1; }
#elif STRUCT_THROUGH_CONST_VIEW  // isokern: this element is read-only
void f(View<const Point> points) { points[0] = points[1]; }
#elif COPY_OF_A_REF              // isokern: an ik::Ref cannot be copied
void f(View<float> y) {
  auto a = y.ref(0), b = y.ref(1);
  std::swap(a, b);
}
#elif FLOAT_INDEX                // isokern: an index must be an integer
void f(View<float> y) { y[y[0]] = 1; }
#elif TOO_MANY_INDICES           // isokern: the number of indices must be the View's rank
void f(View<float, 2> y) { y(0, 0, 0) = 1; }
#elif ASSIGNED_VIEW              // deleted
void f(View<float> x, View<float> y) { x = y; }

#elif FLOAT_REMAINDER           // isokern: %, &, | and ^ need integers
void f(Value<float> a) { a = a % 2; }
#elif FLOAT_SHIFT               // isokern: << and >> need integers
void f(Value<float> a) { a = a << 2; }
#elif BIT_CAST_TO_ANOTHER_SIZE  // isokern: bit_cast needs types of one size
void f(Value<float> a) { ik::bit_cast<double>(a); }

#elif UNDECLARED_STRUCT      // declared with ISOKERN_STRUCT(Name, member, ...)
void f(View<Undeclared> y) { y[0] = y[1]; }
#elif LONG_DOUBLE            // isokern: a kernel type is a number of up to 64 bits
Value<long double> wide;
#elif STRUCT_LACKS_A_MEMBER  // only 2 names
struct Triple {
  int a, b, c;
};
ISOKERN_STRUCT(Triple, a, b);
#elif PACKED_STRUCT          // isokern: a packed struct cannot be a kernel type
#pragma pack(1)
struct Packed {
  char a;
  int b;
};
ISOKERN_STRUCT(Packed, a, b);
#elif STRUCT_WITH_A_DESTRUCTOR  // isokern: a kernel type must be trivially copyable
struct Owner {
  ~Owner();
  int a, b;
};
ISOKERN_STRUCT(Owner, a, b);

#elif ARRAY_OF_STRINGS         // isokern: an Array holds numbers or trivially copyable structs
ik::Array<std::string> names;
#elif ARRAY_OF_RANK_FOUR       // isokern: a shape has 1, 2 or 3 dimensions
ik::Array<float, 4> tensor;
#elif LENGTH_IN_BRACES         // isokern: with one axis, say x(n) for a length or x{a, b} for elements
ik::Array<int> five({5});
#elif SHAPE_WITHOUT_A_RANK     // for a shape, give the rank
ik::Array<float> table({2, 3});
#elif VIEW_OF_RANK_FOUR        // isokern: a View has 1, 2 or 3 dimensions
void f(View<float, 4> y) {}
#elif INDEX_OF_RANK_FOUR       // isokern: a launch has 1, 2 or 3 dimensions
void f() { ik::index<4>(); }
#elif COPIED_ARRAY             // deleted
ik::Array<float> copy = floats;
#elif POINTER_OUTLIVES_GUARD   // deleted
float* pointer = floats.write().data();
#elif ARRAY_ASSIGNED_TO_SLICE  // deleted
void f() { floats.slice(0, 1) = ik::sort(floats); }

#elif MAP_OF_PLAIN_FUNCTION  // isokern: the function must take an ik::Value
auto roots = ik::map([](float x) { return x; }, floats);
#elif SORT_OF_STRUCTS        // isokern: to sort structs, give a comparison
auto sorted = ik::sort(ik::Array<Point>(3));
#elif SUM_OF_HALVES          // isokern: 16-bit floats are for storage
auto total = ik::sum(ik::Array<ik::Half>(3));
#elif FFT_OF_REALS           // isokern: an FFT takes ik::Complex numbers
auto spectrum = ik::fft(floats);
#elif GATHER_BY_FLOATS       // isokern: an index must be an integer
auto picked = ik::gather(floats, floats);

#else
ik::Kernel kernel = [](Value<float> a, Value<Point> p, View<const float> x, View<float, 2> y) {
  ik::when(a > 0, [&] { y(0, 0) += a * p.x + x[ik::cast<int>(a) % 2]; });
};
void f() { kernel.launch(2, 1.5, Point{1, 2}, constant_floats.slice(0, 2), image); }
#endif
