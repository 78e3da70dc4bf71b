// A small balancing sketch, for the wiring of the study hobby-balancer. Its gains stand the robot on
// paper, and the tutorial on firmware improves them.
#include <Wire.h>

float angleKp = 14;     // PWM counts for each degree
float angleKi = 120;    // for each degree that lasts a second
float angleKd = 0.5;    // and for each degree a second
float speedKp = 10;     // degrees of lean for each m/s
float speedKi = 8;      // and for each metre
float headingKp = 600;  // PWM counts for each metre by which one wheel is ahead

float angle;  // degrees, forward positive

const int IMU = 0x68;
const float PERIOD = 0.005;                   // s
const float METRES_PER_COUNT = 0.2136 / 660;  // both edges of one channel
const float TRACK = 0.175;                    // m
const int DEAD_ZONE = 10;                     // PWM counts

struct Motor {
  byte pwm, in1, in2;
};
const Motor LEFT = {5, 7, 8}, RIGHT = {6, 9, 10};

volatile int leftCounts, rightCounts;
float wantedSpeed, wantedTurnRate, speed, distanceError, angleSum, headingError;
unsigned long due;

void countLeft() { leftCounts += digitalRead(2) != digitalRead(4) ? 1 : -1; }
void countRight() { rightCounts += digitalRead(3) != digitalRead(11) ? 1 : -1; }

void writeImu(byte place, byte value) {
  Wire.beginTransmission(IMU);
  Wire.write(place);
  Wire.write(value);
  Wire.endTransmission();
}

// Gives the pitch rate, and puts the accelerometer's pitch in `tilt`.
float readImu(float &tilt) {
  Wire.beginTransmission(IMU);
  Wire.write(0x3B);
  Wire.endTransmission(false);
  Wire.requestFrom(IMU, 12);
  int raw[6];
  for (int &each : raw) {
    each = Wire.read() << 8;
    each |= Wire.read();
  }
  tilt = degrees(atan2(-raw[0], raw[2]));
  return raw[5] / 65.5;
}

void drive(const Motor &motor, float counts) {
  digitalWrite(motor.in1, counts >= 0);
  digitalWrite(motor.in2, counts < 0);
  analogWrite(motor.pwm, min(fabs(counts) + DEAD_ZONE, 255));
}

// A line such as "0.2 -0.4" gives the speed in m/s and the turn rate in rad/s.
void readCommand() {
  static char line[24];
  static byte length;
  while (Serial.available()) {
    const char letter = Serial.read();
    if (letter != '\n') {
      if (length < sizeof line - 1) line[length++] = letter;
      continue;
    }
    line[length] = 0;
    length = 0;
    char *rest;
    wantedSpeed = strtod(line, &rest);
    wantedTurnRate = strtod(rest, NULL);
  }
}

void setup() {
  Serial.begin(115200);
  Wire.begin();
  Wire.setClock(400000);
  writeImu(0x6B, 1);  // awake
  writeImu(0x1A, 2);  // a filter of 98 Hz
  writeImu(0x1B, 8);  // 500 degrees a second
  for (byte pin = 5; pin <= 10; ++pin) pinMode(pin, OUTPUT);
  attachInterrupt(digitalPinToInterrupt(2), countLeft, CHANGE);
  attachInterrupt(digitalPinToInterrupt(3), countRight, CHANGE);
  delay(50);
  for (int i = 0; i < 50; ++i) {
    float tilt;
    readImu(tilt);
    angle += tilt / 50;
  }
  Serial.println("ready");
  due = micros();
}

void loop() {
  while ((long)(micros() - due) < 0) {
  }
  due += PERIOD * 1e6;

  float tilt;
  const float rate = readImu(tilt);
  angle += rate * PERIOD + (tilt - angle) * PERIOD / 2;

  noInterrupts();
  const float left = leftCounts * METRES_PER_COUNT, right = rightCounts * METRES_PER_COUNT;
  leftCounts = rightCounts = 0;
  interrupts();
  speed += 0.15 * ((left + right) / 2 / PERIOD - speed);
  distanceError += (wantedSpeed - speed) * PERIOD;
  headingError += wantedTurnRate * TRACK * PERIOD - (right - left);

  const float lean = speedKp * (wantedSpeed - speed) + speedKi * distanceError;
  angleSum = constrain(angleSum + angleKi * (angle - lean) * PERIOD, -200, 200);
  const float forward = angleKp * (angle - lean) + angleSum + angleKd * rate;
  drive(LEFT, forward - headingKp * headingError);
  drive(RIGHT, forward + headingKp * headingError);
  readCommand();
}
