namespace Cudafy
{
    public class CudafyException : Exception
    {
        public CudafyException(string message) : base(message) { }

        public CudafyException(Exception inner, string message) : base(message, inner) { }
    }

    /// <summary>The types cannot be made into a module.</summary>
    public class CudafyCompileException : CudafyException
    {
        public CudafyCompileException(string message) : base(message) { }

        public CudafyCompileException(Exception inner, string message) : base(inner, message) { }
    }

    /// <summary>A kernel uses something that cannot run on a device.</summary>
    public class CudafyLanguageException(Exception inner, string message) : CudafyException(inner, message);
}

namespace Cudafy.Host
{
    /// <summary>A device is absent, or was asked for something that it cannot do.</summary>
    public class CudafyHostException : CudafyException
    {
        public CudafyHostException(string message) : base(message) { }

        public CudafyHostException(Exception inner, string message) : base(inner, message) { }
    }
}
