// Numbers and times as people read them.

const NUMBER = new Intl.NumberFormat("en", {maximumSignificantDigits: 4});
const SHORT_NUMBER = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 3});

const formatNumber = value => NUMBER.format(value);
const formatTick = value => Math.abs(value) < 10000 ? NUMBER.format(value) : SHORT_NUMBER.format(value);

/** As 4:05, 1:04:05, or −0:10 in the warm-up. */
function formatClock(seconds) {
  if (seconds < 0) return `−${formatClock(-Math.floor(seconds))}`;
  const whole = Math.floor(Math.abs(seconds));
  const two = part => String(part).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(whole % 60)}`;
}

const abbreviate = (text, length) => text.length > length ? `${text.slice(0, length - 1)}…` : text;
const themeColour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
