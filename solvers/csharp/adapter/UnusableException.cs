namespace Sweepbench.Adapter;

/// <summary>The solver cannot play as asked. The user sees the message, and no stack trace.</summary>
internal sealed class UnusableException(string message) : Exception(message);
