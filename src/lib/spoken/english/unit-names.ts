import { table } from '../rule.ts';

/** A name gets an "s" in the plural, unless its plural is given after a bar. */
export const UNIT_NAMES = table(`%=percent|percent, ‰=per mille|per mille, ppm=part per million,
  °C ℃ ºC=degree Celsius|degrees Celsius, °F ℉ ºF=degree Fahrenheit|degrees Fahrenheit, ° º deg=degree,
  nm=nanometer, µm μm=micrometer, mm=millimeter, cm=centimeter, m=meter, km kms=kilometer,
  in=inch|inches, ft=foot|feet, yd yds=yard, mi=mile, ha=hectare, sqft=square foot|square feet,
  sqm=square meter, µg μg mcg=microgram, mg=milligram, g=gram, kg kgs=kilogram, oz=ounce, lb lbs=pound,
  ml mL=milliliter, cl cL=centiliter, dl dL=deciliter, l L=liter, gal=gallon, qt=quart,
  tsp Tsp=teaspoon, tbsp Tbsp=tablespoon, floz=fluid ounce, ns=nanosecond, µs μs=microsecond,
  ms=millisecond, s sec secs=second, min mins=minute, h hr hrs=hour, d=day, wk wks=week, mo mos=month,
  yr yrs=year, mph MPH=mile per hour, kph kmh KPH=kilometer per hour, kn kt kts=knot, mpg MPG=mile per gallon,
  rpm RPM=revolution per minute, bpm BPM=beat per minute, fps FPS=frame per second, wpm=word per minute,
  dpi DPI=dot per inch, px=pixel, MP=megapixel, pt pts=point, kB KB kb=kilobyte, MB mb=megabyte,
  GB gb=gigabyte, TB tb=terabyte, PB=petabyte, KiB=kibibyte, MiB=mebibyte, GiB=gibibyte, TiB=tebibyte,
  Kb kbit=kilobit, Mb Mbit=megabit, Gb Gbit=gigabit, kbps Kbps=kilobit per second,
  Mbps mbps=megabit per second, Gbps gbps=gigabit per second, Hz=hertz|hertz, kHz=kilohertz|kilohertz,
  MHz=megahertz|megahertz, GHz=gigahertz|gigahertz, mW=milliwatt, W=watt, kW=kilowatt, MW=megawatt,
  GW=gigawatt, Wh=watt hour, kWh=kilowatt hour, MWh=megawatt hour, GWh=gigawatt hour, TWh=terawatt hour,
  mV=millivolt, V=volt, kV=kilovolt, mA=milliamp, A=amp, mAh=milliamp hour, Ah=amp hour, Ω=ohm, kΩ=kilohm,
  J=joule, kJ=kilojoule, cal=calorie, kcal=kilocalorie, hp=horsepower|horsepower, Nm=newton meter,
  Pa=pascal, hPa=hectopascal, kPa=kilopascal, mbar=millibar, psi=pound per square inch,
  mmHg=millimeter of mercury|millimeters of mercury, inHg=inch of mercury|inches of mercury,
  dB=decibel, lm=lumen, mol=mole, mmol=millimole`);
