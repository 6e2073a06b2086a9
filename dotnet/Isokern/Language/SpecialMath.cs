using Isokern.Import.Library;

namespace Isokern;

/// <summary>Functions that Math lacks. They give the same bits on the host as in a kernel.</summary>
public static class SpecialMath
{
    [Operation("erf")] public static float Erf(float x) => Native.ik_erf_f32(x);
    [Operation("erf")] public static double Erf(double x) => Native.ik_erf_f64(x);

    [Operation("erfc")] public static float Erfc(float x) => Native.ik_erfc_f32(x);
    [Operation("erfc")] public static double Erfc(double x) => Native.ik_erfc_f64(x);

    [Operation("erfinv")] public static float ErfInv(float x) => Native.ik_erfinv_f32(x);
    [Operation("erfinv")] public static double ErfInv(double x) => Native.ik_erfinv_f64(x);

    [Operation("tgamma")] public static float Gamma(float x) => Native.ik_tgamma_f32(x);
    [Operation("tgamma")] public static double Gamma(double x) => Native.ik_tgamma_f64(x);

    [Operation("lgamma")] public static float LogGamma(float x) => Native.ik_lgamma_f32(x);
    [Operation("lgamma")] public static double LogGamma(double x) => Native.ik_lgamma_f64(x);

    [Operation("digamma")] public static float Digamma(float x) => Native.ik_digamma_f32(x);
    [Operation("digamma")] public static double Digamma(double x) => Native.ik_digamma_f64(x);

    [Operation("normal_cdf")] public static float NormalCdf(float x) => Native.ik_normal_cdf_f32(x);
    [Operation("normal_cdf")] public static double NormalCdf(double x) => Native.ik_normal_cdf_f64(x);

    [Operation("normal_quantile")] public static float NormalQuantile(float x) => Native.ik_normal_quantile_f32(x);
    [Operation("normal_quantile")] public static double NormalQuantile(double x) => Native.ik_normal_quantile_f64(x);

    [Operation("expm1")] public static float ExpM1(float x) => Native.ik_expm1_f32(x);
    [Operation("expm1")] public static double ExpM1(double x) => Native.ik_expm1_f64(x);

    [Operation("log1p")] public static float LogP1(float x) => Native.ik_log1p_f32(x);
    [Operation("log1p")] public static double LogP1(double x) => Native.ik_log1p_f64(x);
}
